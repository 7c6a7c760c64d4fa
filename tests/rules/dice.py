def loaded(*faces):
    """Dice that show these faces in turn, and fail the test if a face is not on the die."""
    left = list(faces)

    def roll(sides):
        assert left[0] <= sides
        return left.pop(0)

    roll.left = left
    return roll
