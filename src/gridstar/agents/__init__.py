"""Things that walk: `Crowd` and `Agent`.

A crowd is a discrete-event simulation. Nothing is done for an agent on each frame: it has alarms on an agenda, and its
position is worked out from the clock when someone asks. So the frame rate changes nothing, and an idle agent costs
nothing. Start at `traffic/rules.py`, which says who steps where.

Each of these imports only from those above it:

    ground/         the map as one kind of unit finds it, and its edits
    orders/         where an agent wants to go, and the guides that lead it there
    state/          the agents of one crowd, the board of their booked steps, and the clock
    motion/         how steps are booked, begin, keep pace and end, and who touches whom
    traffic/        who steps where, when several want one cell
    running/        one frame, and what users change between two
    saving/         a crowd as plain data
    agent, crowd    the public face, where input is checked
"""
