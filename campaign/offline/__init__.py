"""The installed app, and the copies of pages that it keeps on a device.

`/sw.js` loads `static/offline/worker/`, and names a digest of the static files and templates, so it
changes with them. It asks the site first, and uses a copy after a network error, a proxy's 502 or
more, or 5 seconds of silence. It leaves htmx, the API and forms that cannot wait alone. Pages and
the worker share one IndexedDB record, in `static/offline/device.js`.

- Copies. `offline/selectors.py` lists a member's pages, and a game adds its own through
  `offline/hooks.py`. They are fetched one at a time with the header `Offline-Copy`, once the
  campaign's version has moved and their `Rest` is over. A page that leaves the list is deleted. A
  device keeps 3 campaigns, 200 pages of each, and 40 MB.
- Waiting. Only a form or a button with `data-waits` is kept, with a one-use key that never changes.
  It is sent with `Waited-For`, and `offline/middleware.py` turns the view's answer into done or
  refused. Never mark one that moves money or rolls dice.
- Accounts. Each page's `Account` header says who is signed in. When it changes, the worker erases
  everything before it shows the page, but a sign-in that ended by itself has its drafts and waiting
  forms set aside for that account. An offline sign-out is sent before any other page is fetched.
"""
