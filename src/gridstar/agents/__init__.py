"""Things that walk: `Crowd`, `Agent` and `Event`.

A crowd is a discrete-event simulation. Nothing is done for an agent on each frame: it has alarms on an agenda (this
step ends then; this wait becomes a jam then), and its position is worked out from the clock when someone asks. So the
frame rate changes nothing, and an agent that stands still costs nothing.

    crowd, agent, events        the public face, where input is checked
    timeline, survey            runs the alarms of one frame, and notices edits
    roster                      what users do between frames: add, remove, place, give orders
    decisions                   what an agent does at a centre
    swaps, detours, courtesy    and in a jam
    motion, catches             steps, and when a chaser will touch its target
    orders, route               where an agent wants to go
    guides, outlook             the flow fields to chase and flee by
    scene, walker, agenda, holds, queues        the state, which `saving` turns into plain data
    terrain, touch              geometry
"""
