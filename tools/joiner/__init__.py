"""Turns the kernels of `gridstar._core` into one C file, or says why it cannot.

In one module the C compiler inlines across kernels, and a half-built core cannot exist. The joined module must mean
just what the separate files mean to Python, so whatever joining would change is refused.

    kernels.py      reads the files, and puts each after those that it imports
    names.py        checks that they can share one namespace, and writes out named numbers
    ranges.py       writes out methods that return a `range`
    joining.py      makes the one module, and knows where each of its lines came from
    translating.py  runs Cython, and tells the C compiler what is hot
    narrowing.py    finds where the C would lose the top of a 64-bit number
"""
