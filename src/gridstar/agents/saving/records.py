"""What a save holds of each kind of record. Whatever can be worked out from these is left out.

The format takes in these names, the fields of the orders, and the numbers of the alarms.
"""

from typing import Final

from gridstar.agents.orders.fleeing import Flee
from gridstar.agents.orders.gathering import Send, StayWithGroup
from gridstar.agents.orders.guides import Downhill, Guide, Trail
from gridstar.agents.orders.order import Order, Stay
from gridstar.agents.orders.pursuit import Chase, Follow
from gridstar.agents.orders.route import Route
from gridstar.agents.orders.steering import Steer
from gridstar.agents.orders.trips import GoTo, Patrol

ORDERS: Final[dict[str, type[Order]]] = {
    "go_to": GoTo,
    "patrol": Patrol,
    "chase": Chase,
    "follow": Follow,
    "flee": Flee,
    "steer": Steer,
    "send": Send,
    "stay": Stay,
    "stay_with_group": StayWithGroup,
}

# Each field is given with the method of `Reader` that checks it. With "?" it may be None, and with "*" it is a list.

ORDER_FIELDS: Final = {
    **dict.fromkeys(("cell", "home"), "cell"),
    **dict.fromkeys(("sight", "closest"), "flag"),
    **dict.fromkeys(("index", "view", "slack"), "count"),
    "within": "count?",
    "stops": "cell*",
    "noticed": "cell?",
    "target": "target",
    "direction": "pair",
    "gathering": "gathering",
}

_GUIDE: Final = {"aim": "cell", "revision": "whole", "found": "flag", "is_stale": "flag"}
_ROUTE: Final = {"path": "path", "start": "cell", "goal": "goal", "waypoint": "count", "leg_cost": "amount?"}
GUIDES: Final[dict[str, tuple[type[Guide], dict[str, str]]]] = {
    "route": (Route, {**_GUIDE, **_ROUTE}),
    "downhill": (Downhill, {**_GUIDE, "flood": "flood", "cells": "cell*"}),
    "trail": (Trail, {**_GUIDE, "cells": "cell*", "step_cost": "amount"}),
}

PACK: Final = {
    "reach": "amount",
    "aim": "cell?",
    "revision": "whole",
    "fields": "shared*",
    "unpaid": "shared?",
    "is_outgrown": "flag",
}

STEP: Final = {
    "start": "cell",
    "end": "cell",
    "length": "amount",
    "number": "count",
    "passage": "passage?",
    **dict.fromkeys(("is_forced", "is_reversible"), "flag"),
    "done": "share",
    "since": "time",
    "until": "time",
}

BODY: Final = {
    "serial": "count",
    "footprint": "footprint",
    "speed": "amount",
    "cell": "cell",
    "direction": "pair",
    **dict.fromkeys(("solid", "slowed_by_cost", "yields"), "flag"),
    **dict.fromkeys(("forced", "on_enter"), "callback?"),
}

TRAFFIC: Final = {
    "order": "order?",
    "guide": "guide?",
    "detour": "guide?",
    "forced_to": "cell?",
    "arrived_at": "whole",
    "rank": "count",
    "lives": "count",
    "is_fulfilled": "flag",
    "is_doubtful": "flag",
    "barrier": "body?",
    **dict.fromkeys(("landed_at", "stands_since", "searches_at", "touched_until"), "time"),
    "reported": "kinds",
}

WAITING: Final = {"state": "state", "blocker": "body?", "watched": "cell*"}

WORLD: Final = {
    **dict.fromkeys(("added", "tickets"), "count"),
    **dict.fromkeys(("frame_revision", "surveyed_revision", "surveyed_at"), "whole"),
}

UNTANGLING: Final = {
    "body": "body",
    "partner": "body?",
    "window": "cell*",
    "seniors": "body*",
    "plan": "move*",
    **dict.fromkeys(("radius", "work", "states"), "count"),
    **dict.fromkeys(("is_widest", "is_outdated"), "flag"),
}
