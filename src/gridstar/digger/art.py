"""The pictures, a letter a pixel. Creatures face right."""

from functools import cache
from typing import Final

import pygame

TILE: Final = 36

COLORS: Final = {
    "k": "#14101c",
    "w": "#f6f1e4",
    "s": "#f0b98d",
    "y": "#ffd23f",
    "Y": "#c98a12",
    "b": "#3f7fe0",
    "B": "#274b9f",
    "r": "#ee4b42",
    "R": "#9c2430",
    "g": "#66cc5c",
    "G": "#2f8040",
    "p": "#b57be8",
    "P": "#6f42a8",
    "n": "#ff9db4",
    "c": "#7cf0f0",
    "C": "#2aa5c0",
    "d": "#8a5630",
    "D": "#74452a",
    "e": "#9d683a",
    "a": "#6b7080",
    "A": "#454857",
    "l": "#8d93a3",
}
SCARED: Final = {**dict.fromkeys("rgp", "#5468ff"), **dict.fromkeys("RGP", "#2c369e")}

SHEETS: Final = {
    ("miner", "C", "D", "W"): """
        ...yyyy.....  ..R......R..  ............  ............
        ..yyyyyww...  ...R....R...  ....gggg....  P..........P
        .YYYYYYYY.l.  ...rrrrrr...  ..gggggggg..  PP..pppp..PP
        ..Dssksk.lll  ..rrrrrrrr..  .ggggggwkg..  PPPppppppPPP
        ..Dsssss..el  .rrwwrrwwrr.  .ggggggwkggn  PPppwwwwppPP
        ...DDDD...e.  .rrwkrrwkrr.  gggggggggggn  PPpwwwkkwpPP
        ..bbbbbbsse.  .rrrrrrrrrr.  gggggggGww..  P.pwwwkkwp.P
        .sbBbbBb..e.  .rRkwkkwkRr.  Gggggggggg..  ..ppwwwwpp..
        .sbbbbbb....  ..RRRRRRRR..  GGgggggGwww.  ...pppppp...
        ..BBBBBB....  .R.R.RR.R.R.  .GGGGGGGGw.w  ....pppp....
        ..BB..BB....  R..R....R..R  ..GG...GG...  ....P..P....
        ..eee.eee...  R...R..R...R  ..www..www..  ............
    """,
    ("gold", "gem", "dirt", "rock"): """
        ............  ............  dddddddddddd  lllllllllllA
        ............  ............  ddeddddddDdd  laaaaaaaaaaA
        ....kkkk....  ...cccccc...  dddddddddddd  laaaaaaalaaA
        ...kywyyk...  ..cwwccccC..  ddddddDDdddd  laalaaaaaaaA
        ..kywyyyYk..  .cwcccccCCC.  dDdddddddded  laaaaaaaaaaA
        ..kyyyyYYkk.  .CCCCCCCCCC.  dddddddddddd  laaaaaAaaaaA
        .kkkYYYkywyk  ..ccccccCC..  ddddeedddddd  laaaaaaAAaaA
        kywykkkyyyYk  ...ccccCC...  dddddddddDdd  laaaaaaaaAaA
        kyyyyYkyyYYk  ....ccCC....  ddDDdddddddd  laaAaaaaaaaA
        kYYYYYkYYYk.  .....cC.....  dddddddedddd  laaaaaalaaaA
        .kkkkk.kkk..  ............  eddddddddddD  laaaaaaaaaaA
        ............  ............  dddddDdddddd  AAAAAAAAAAAA
    """,
}


@cache
def sprite(name: str, *, mirrored: bool = False, scared: bool = False) -> pygame.Surface:
    names = next(names for names in SHEETS if name in names)
    rows = SHEETS[names].split()[names.index(name) :: len(names)]
    colors = COLORS | SCARED if scared else COLORS
    picture = pygame.Surface((len(rows), len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter in colors:
                picture.set_at((x, y), colors[letter])
    return pygame.transform.scale(pygame.transform.flip(picture, mirrored, False), (TILE, TILE))
