"""The pieces that the lists of routes are written with."""

C, API = "/campaigns/<campaign>/", "/api/v1/"
CHARACTER, SESSION = f"{C}characters/<character>/", f"{C}sessions/<session>/"
MARKUP, SECRET = "<script>Łucja🚀=1+1", "xyzzy"
FIGHT = f"{C}table/fights/<fight>/"


def under(prefix, tails):
    return {prefix + tail.removeprefix(".") for tail in tails.split()}
