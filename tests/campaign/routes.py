"""Every route, by who may use it. `test_routes.py` fails for one that is not listed."""

from tests.campaign.addresses import API, CHARACTER, FIGHT, SESSION, C, under
from tests.campaign.archive import routes as archive
from tests.campaign.encounters import routes as encounters
from tests.campaign.fleet import routes as fleet
from tests.campaign.galaxy import routes as galaxy
from tests.campaign.games.machinations import between_fights_routes, downtime_routes
from tests.campaign.homebrew import routes as homebrew
from tests.campaign.journal import routes as journal
from tests.campaign.maps import routes as maps
from tests.campaign.notifications import routes as notifications
from tests.campaign.plot import consequence_routes, rumour_routes
from tests.campaign.screen import routes as screen
from tests.campaign.starships import routes as starships
from tests.campaign.story import contact_routes, job_routes

APPS = (
    *(archive, encounters, fleet, galaxy, journal, maps, notifications, screen, starships),
    consequence_routes,
    contact_routes,
    between_fights_routes,
    downtime_routes,
    homebrew,
    job_routes,
    rumour_routes,
)
"""These list their own routes."""

SITE_WIDE = under("/", ". healthz demo/ join/<code>/ setup/<code>/ sign-in/ sign-out/ people/")
SITE_WIDE |= under("/", "people/<people>/reset/ reset/ reset/sent/ reset/done/")
SITE_WIDE |= under("/", "people/<people>/reset/dismiss/ players-in/")
SITE_WIDE |= under("/", "sign-in/code/ account/another-device/")
SITE_WIDE |= under("/", "manifest.webmanifest sw.js start/")
SITE_WIDE |= under("/offline/", ". state/ clear-cache/")
SITE_WIDE |= under("/pictures/", "faces/<code>.svg worlds/<code>.svg")
SITE_WIDE |= under("/account/", ". delete/ password/ tokens/ tokens/<token>/revoke/")
SITE_WIDE |= under(API, "schema/ docs/ tokens/ campaigns/ invitations/<code>/accept/")
SITE_WIDE |= under(f"{API}rules/", "<system>/<table>/ nameless/odds/ mother/odds/")

FOR_MEMBERS = {
    *under(
        C, ". sheet/ crew/ memorial/ activity/ give/ sessions/ rules/ rules/<table>/ races/ shop/"
    ),
    *under(C, "shop/<kind>/<base>/ statements/<statement>/ notices/<latest>/dismiss/"),
    *under(C, "shop/spend-the-rest/ orders/wares/ offline/ dice/"),
    *under(f"{C}characters/", "roll/ new/ new/start-over/ new/<step>/"),
    *under(CHARACTER, ". print/ history/ portrait.webp"),
    SESSION,
    *under(API + C[1:], "members/ activity/ notices/ moments/ transfers/ characters/ stakes/"),
    *under(API + C[1:], "quotes/ purchases/ basket/ gifts/ events/"),
    f"{API}characters/<character>/revisions/",
    *under(C, "statements/<statement>/csv/ loans/ loans/<loan>/pay/ orders/ holdings/ nights/"),
    *under(C, "funds/<fund>/pledge/ funds/<fund>/buy/ workshop/ workshop/<kind>/"),
    *under(C, "retainers/new/ ventures/new/ items/<item>/reloads/<gun>/"),
    *under(API, "campaigns/<campaign>/loans/ loans/<loan>/payments/"),
    *under(f"{C}table/", ". log/ real-dice/on/ real-dice/off/"),
    *under(FIGHT, ". log/ combatants/<who>/"),
    *under(API, "campaigns/<campaign>/rolls/ fights/<fight>/ fights/<fight>/moves/"),
    f"{API}fights/<fight>/combatants/<who>/",
}
FOR_ITS_PLAYER = {
    *under(
        CHARACTER,
        "name/ story/ portrait/ pools/ rolls/<roll>/ rest/ farewell/ discard/ conditions/",
    ),
    *under(CHARACTER, "conditions/<condition>/remove/ build/ build/start-over/ build/<step>/"),
    f"{CHARACTER}tuning/",
    *under(C, "items/<item>/equip/ races/<race>/forget/ members/<member>/remove/"),
    *under(f"{API}characters/<character>/", "pools/ purchases/ basket/"),
    *under(f"{API}items/<item>/", "sell/ return/ return-upgrade/ use/ give/"),
    f"{API}members/<member>/",
    f"{API}characters/<character>/face/",
    *under(C, "funds/<fund>/cancel/ orders/<order>/promote/ orders/<order>/cancel/"),
    *under(C, "designs/<design>/forget/ items/<item>/upgrade/ hooks/<hook>/pay/"),
    *under(C, "retainers/<retainer>/pay/ retainers/<retainer>/dismiss/ ventures/<venture>/expand/"),
    f"{CHARACTER}lifestyle/",
    f"{API}items/<item>/upgrade/",
    f"{FIGHT}combatants/<who>/moves/<key>/",
    f"{FIGHT}combatants/<who>/attacks/",
}
WRITTEN_BY_ITS_PLAYER = {f"{C}items/<item>/", *under(API, "characters/<character>/ items/<item>/")}
WRITTEN_BY_THE_GM = {
    *(f"{C}members/", f"{CHARACTER}history/<number>/"),
    *under(API + C[1:], ". items/ sessions/ wares/ market/ fights/"),
    *under(f"{API}sessions/<session>/", ". awards/"),
}
FOR_THE_GM = {
    *under(C, "archive/ unarchive/ delete/ sessions/start/"),
    *under(C, "settings/ grant/ grant/item/ crew/print/ sessions/new/ drafts/<draft>/"),
    *under(C, "members/invite/ members/<member>/reset/"),
    *under(C, "members/<member>/role/ invitations/<invitation>/revoke/ gifts/<gift>/undo/"),
    *under(f"{C}market/", ". offer/ import/ wares/new/ wares/<ware>/ wares/<ware>/drop/"),
    *under(C, "loans/<loan>/correct/"),
    *under(C, "loans/<loan>/repossess/ items/<item>/fence/ ventures/enter/ ventures/<venture>/"),
    *under(C, "retainers/payday/ retainers/<retainer>/wage/ hooks/<hook>/double/"),
    *under(C, "hooks/<hook>/resolve/ nights/<night>/accept/ nights/<night>/strike/"),
    *under(f"{C}bestiary/", ". new/<sort>/ traps/<trap>/award/"),
    *under(f"{C}bestiary/menaces/<menace>/", ". delete/"),
    *under(f"{C}table/fights/", "new/ stage/"),
    *under(FIGHT, "moves/<key>/ undo/<undone>/ award/ rename/ delete/"),
    *under(f"{API}fights/<fight>/", "undo/ awards/"),
    *under(CHARACTER, "modifiers/ hand-over/ bring-back/"),
    *under(SESSION, "edit/ cancel/ open/ take-back/ end/ correct/ deadline/ close/ reopen/"),
    *under(SESSION, "log/<kind>/ awards/<award>/strike/ close/then/<opening>/ retry/"),
    *under(API + C[1:], "invitations/ grants/"),
    *under(API, "invitations/<invitation>/ characters/<character>/player/"),
    *under(f"{API}sessions/<session>/", "open/ take-back/ finds/ awards/<award>/ preview/"),
    *under(f"{API}sessions/<session>/", "end/ correct/ deadline/ close/ reopen/ retry/"),
}
for app in APPS:
    SITE_WIDE |= app.SITE_WIDE
    FOR_MEMBERS |= app.FOR_MEMBERS
    FOR_ITS_PLAYER |= app.FOR_ITS_PLAYER
    FOR_THE_GM |= app.FOR_THE_GM
    WRITTEN_BY_THE_GM |= app.WRITTEN_BY_THE_GM
    WRITTEN_BY_ITS_PLAYER |= app.WRITTEN_BY_ITS_PLAYER
IN_A_CAMPAIGN = sorted(
    FOR_MEMBERS | FOR_ITS_PLAYER | WRITTEN_BY_ITS_PLAYER | WRITTEN_BY_THE_GM | FOR_THE_GM
)
# What only the other games have. `test_other_games.py` walks these in a campaign of their own.
N = f"{C}nameless/"
M = f"{C}mother/"
OF_OTHER_GAMES = {
    "members": under(N, "characters/new/ checks/<check>/")
    | under(M, "characters/new/ characters/roll/ to-hit/"),
    "its player": {
        *under(f"{N}characters/<character>/", "build/ creation/ develop/ check/ exchange/"),
        *under(f"{N}characters/<character>/", "second-chance/ ask-for/<ware>/"),
        f"{N}petitions/<petition>/decline/",
        *under(f"{M}characters/<character>/", "build/ advance/ roll/ attack/ hurt/ recover/"),
        *under(f"{M}characters/<character>/", "stabilize/ tend/<patient>/"),
        *under(f"{M}items/<item>/", "reload/ use/ volley/"),
    },
    "the GM": {
        *under(N, "karma/ petitions/<petition>/grant/"),
        f"{API}characters/<character>/karma/",
    },
}
