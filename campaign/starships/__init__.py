"""Every ship and vehicle: its crew, its cargo, where it is and its history.

A `Ship` shares its id with the `Item` that is its title deed. The deed keeps the name, design,
wear, owner and loan, so the shop, the roster and older exports need know nothing of ships. Lower
apps tell `starships` what happens through three hooks: `market.hooks.deeds`, `galaxy.hooks.traffic`
and `combat.hooks.ships`. A `FateShip` shares its `Station`s and its list.

- A ship with no `world` is wherever the crew is. A ship is never at a hidden world.
- `Hold` is the one count of tons, bay spaces and berths. A load that a GM let in `is_overruled`,
  and the others must fit, which `audit` and an import check.
- The log's lines on the purchase and the loan are read from the ledger, and are never stored.
"""
