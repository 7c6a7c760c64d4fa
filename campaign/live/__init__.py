"""Telling every open page of a change, through one stream of server events.

uvicorn runs `campaign/asgi.py`. Django runs inside it as WSGI on four threads, behind
`hosting/gateway.py`, which gathers each request's body first. An open stream has no thread and no
database connection. `hosting/arrivals.py` alone reads forwarded headers and checks the host. Make
any link that leaves the site with `core/site_address.py`.

1. `locked` announces a change on `live/bus.py` after the commit: through Redis if there is one, or
   else in the process.
2. Each web process's `live/hub.py` reads the campaign once for all its streams, and sends each
   member their part. Higher apps add to that through `live/hooks.py`. Before anything is sent, it
   checks every stream's membership, password and session or token again. While Redis is away, a
   stream ends after one event, and its page reconnects.
3. `static/live.js` turns events into DOM events on `body`. Of a browser's hidden tabs, only the
   last keeps its stream.

- Fetch part of a page after each change: `hx-trigger="live:change from:body"`. A fetch that fails,
  is put off or is overtaken is made again.
- Keep a whole page fresh, when a few seconds do not matter: `follow.js`. It waits while the page is
  in use, and longer the more pages are open.
- Tell pages of something that is stored nowhere: `bus.send(campaign, name, data, gm_only=False)`,
  which arrives as `live:<name>`. A page that is not connected misses it.
"""
