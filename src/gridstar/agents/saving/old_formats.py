"""Turns what releases 0.1 (format 1) and 0.2 (format 2) saved into today's form.

Each agent keeps its place, its step, its order and its rank. Paths, and who waited for whom, are left out: all think
again at once.
"""

import math
from typing import Any, Final

from gridstar.agents.state.clock import CATCH, THINK, TICKS
from gridstar.agents.state.world import LIVES
from gridstar.model.contents import PLAIN_LINK
from gridstar.model.frame import Frame
from gridstar.model.saved import State

_OLD_CATCH: Final = 0


def upgraded_world(state: State) -> State:
    state = _from_format_1(state) if state["format"] == 1 else state
    (now, tick, _), frame = state["clock"], Frame.checked(*state["frame"])
    by_age = sorted((data["priority"].get("since", now), data["serial"]) for _, data, _ in state["agents"])
    ranks = {serial: rank for rank, (_, serial) in enumerate(by_age)}
    catches = {serial: time for serial, kind, time in state["alarms"] if kind == _OLD_CATCH}
    agents = [(agent, _member(data, ties, now, ranks, catches)) for agent, data, ties in state["agents"]]
    steps = _number_steps([data for _, data in agents])
    centers = {
        order[1]["gathering"]: order[1]["target"]
        for *_, ties in state["agents"]
        if (order := ties["order"]) and order[0] == "send"
    }
    return {
        **state,
        **dict.fromkeys(("frame_revision", "surveyed_revision"), -1),  # any edit may have gone unnoticed
        "edits": [(0, frame.origin, frame.cell_of(frame.width * frame.height - 1), True)],
        "surveyed_at": tick - TICKS,
        "tickets": len(agents),
        "allowances": [(0, 0), (0, 0)],
        "gatherings": [
            (cell, centers[number], site, False, True) for number, (cell, _, site, *_) in enumerate(state["groups"])
        ],
        "agents": agents,
        "to_retime": [*state["to_retime"], *(data["serial"] for data in steps if data["step"]["until"] == math.inf)],
        "packs": [],
        "lines": [[], [], []],
        "sleepers": [],
        "untangling": None,
    }


def upgraded_alone(data: State, version: int) -> State:
    data = _body_from_format_1(data) if version == 1 else data
    if (step := data["step"]) is not None:
        passage = PLAIN_LINK if step["link"] else None
        step = {
            **step,
            "number": 0,
            "passage": passage,
            "is_forced": step["forced"],
            "is_reversible": step["reversible"],
        }
    return {**data, "footprint": data["size"], "step": step}


def _member(data: State, ties: State, now: float, ranks: dict[int, int], catches: dict[int, float]) -> State:
    serial, (order, has_ended) = data["serial"], _order(ties["order"])
    task: Any = None
    if order is not None and order[0] == "send":
        task = ("stay_with_group", order[1]) if has_ended else None
    elif order is None or has_ended:
        task = "stay", {"home": ties["way_back"][1]["home"] if ties["way_back"] else data["cell"]}
    alarms = [(CATCH, catches[serial])] if serial in catches else []
    return {
        **upgraded_alone(data, 2),
        **dict.fromkeys(("guide", "detour", "barrier", "blocker", "forced_to")),
        **dict.fromkeys(("booked", "swaps", "watched"), ()),
        **dict.fromkeys(("stands_since", "searches_at"), now),
        "order": order,
        "task": task,
        "rank": ranks[serial],
        "lives": LIVES,
        "is_fulfilled": task is not None,
        "is_doubtful": False,
        "arrived_at": -1,
        "reported": data["episodes"],
        "landed_at": now if data["rolling"] else -math.inf,
        "state": "walking" if data["step"] else "planning",
        "alarms": alarms if data["step"] else [*alarms, (THINK, ranks[serial])],
    }


def _order(saved: Any) -> tuple[Any, bool]:
    """The order, and whether it has ended."""
    if saved is None:
        return None, False
    name, data, _ = saved
    added = {"cell": data.get("goal"), "sight": True, "noticed": None, "view": 0, "slack": 0}
    return (name, {**data, **added}), bool(data.get("finished") or data.get("has_reported"))


def _number_steps(bodies: list[State]) -> list[State]:
    """Numbers each step after the one that it follows, and pairs those that swap. Returns the bodies that have one."""
    walkers = [data for data in bodies if data["step"]]
    leaving = {data["step"]["start"]: data for data in walkers if data["solid"]}
    numbered: dict[int, State] = {}
    data: Any
    for data in walkers:
        file: dict[int, State] = {}  # each follows the next
        while data and data["serial"] not in file and data["serial"] not in numbered:
            file[data["serial"]], data = data, data["solid"] and leaving.get(data["cell"])
        numbered.update(reversed(file.items()))
    for number, data in enumerate(numbered.values()):
        data["step"]["number"] = number
    for start, data in leaving.items():
        other = leaving.get(data["cell"], data)
        if other is not data and other["cell"] == start:
            data["swaps"] = [(data["step"]["number"], other["step"]["number"])]
    return walkers


def _from_format_1(state: State) -> State:
    """As format 2 has it."""
    agents = [(agent, _body_from_format_1(data), _ties_from_format_1(ties)) for agent, data, ties in state["agents"]]
    clock = state["now"], round(state["now"] * TICKS), 0.0
    return {**state, "swaps": True, "clock": clock, "agents": agents, "groups": [], "to_retime": []}


def _body_from_format_1(data: State) -> State:
    step = data["step"]
    if step is not None:
        times = (
            {"until": step["since"] + (1 - step["done"]) / step["rate"]}
            if step["rate"]
            else {"since": math.inf, "until": math.inf}
        )
        step = {**step, **times}
    return {**data, "step": step, "priority": {}, "yields": False}


def _ties_from_format_1(ties: State) -> State:
    name, data, target = ties["order"] or (None, {}, None)
    return {"order": name and (name, data if target is None else {**data, "target": target}, None), "way_back": None}
