"""The pieces that the lists of routes are written with."""

C = "/campaigns/<campaign>/"
API = "/api/v1/"
CHARACTER = f"{C}characters/<character>/"
SESSION = f"{C}sessions/<session>/"
MARKUP = "<script>Łucja🚀=1+1"
SECRET = "xyzzy"
FIGHT = f"{C}table/fights/<fight>/"


def under(prefix, tails):
    return {prefix + tail.removeprefix(".") for tail in tails.split()}
