"""English that every game's messages need."""


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
