"""A walker, a jumper and a tall one chase you through a cave, each by its own rules.

Left and right run, up jumps or climbs, and down climbs or drops through a plank. Click to dig a block or to place one.
Run it with: python examples/platformer_pygame.py
"""

import math

import pygame

from gridstar import Crowd, Gravity, Grid, Pathfinder

TILE, PULL, RUN, JUMP = 32, 1800, 220, 640  # in pixels and seconds
FRAME = 1 / 60
CAVE = """
    ..........................
    ..........................
    .w....................t...
    ####H##...===....###H#####
    ....H...............H.....
    ....H...............H.....
    ....H...##.....##...H.....
    ....H...............H.....
    ..###H#....===.....###....
    .....H....................
    .....H..................==
    .....H..H###H....##.......
    .j...H..H###H.p..##.......
    ##########################
"""
CHASERS = {  # by letter: the colour, the size in cells, the top speed and the speed of a jump
    "w": ("tomato", (1, 1), 110, 0),
    "j": ("limegreen", (1, 1), 150, 660),
    "t": ("orchid", (1, 2), 130, 580),
}


class Player:
    """It moves by the game's own physics, and knows nothing of paths."""

    def __init__(self, grid):
        self.grid = grid
        self.box = pygame.FRect(0, 0, 22, 28)
        self.box.center = grid.center(grid.find("p")[0])
        self.falling, self.stands = 0.0, False

    def tiles_under(self, box):
        columns = range(math.floor(box.left / TILE), math.ceil(box.right / TILE))
        rows = range(math.floor(box.top / TILE), math.ceil(box.bottom / TILE))
        return {self.grid.get((x, y), "#") for x in columns for y in rows}

    def move(self, across, down):
        box = self.box
        if "#" not in self.tiles_under(box.move(across * RUN * FRAME, 0)):
            box.x += across * RUN * FRAME
        if "H" in self.tiles_under(box):
            self.falling = down * RUN
        elif down < 0 and self.stands:
            self.falling = -JUMP
        else:
            self.falling += PULL * FRAME
        moved, floor = box.move(0, self.falling * FRAME), math.ceil(box.bottom / TILE) * TILE
        below = self.tiles_under(pygame.FRect(box.left, floor, box.width, 1)) if moved.bottom > floor else set()
        is_held = bool(below & {"=", "H"}) and down <= 0
        self.stands = "#" in below or is_held
        if self.stands:
            box.bottom, self.falling = floor, 0.0
        elif "#" in self.tiles_under(moved):
            self.falling = 0.0
        else:
            box.y = moved.y


class Game:
    def __init__(self):
        self.grid = Grid.from_text(CAVE, dict.fromkeys("H=pwjt", 1), tile_size=TILE)
        self.player = Player(self.grid)
        self.crowd = Crowd(self.grid)
        self.seen_at = None
        for letter, (color, size, run, jump) in CHASERS.items():
            gravity = Gravity(pull=PULL, run=run, jump=jump, ladders=["H"], platforms=["="])
            finder = Pathfinder(self.grid, size=size, gravity=gravity)
            x, y = self.grid.find(letter)[0]
            chaser = self.crowd.add((x, y + 1 - size[1]), finder, speed=run)
            chaser.color, chaser.box = color, pygame.FRect(0, 0, size[0] * TILE - 6, size[1] * TILE)

    def click(self, position):
        cell = self.grid.cell_at(position)
        block = pygame.FRect(cell[0] * TILE, cell[1] * TILE, TILE, TILE)
        is_taken = block.collidelist([self.player.box, *(chaser.box for chaser in self.crowd)]) >= 0
        if cell in self.grid and cell[1] < self.grid.height - 1 and not is_taken:
            self.grid[cell] = "." if self.grid[cell] == "#" else "#"  # every jump round it is worked out again

    def update(self, across, down):
        """Returns whether the player has been caught."""
        self.player.move(across, down)
        cell = self.grid.cell_at(self.player.box.center)
        if cell != self.seen_at:
            self.seen_at = x, y = cell
            for chaser in self.crowd:  # a goal in the air stands for the foothold below it
                chaser.go_to((x, max(y + 1 - round(chaser.box.height / TILE), 0)), closest=True)
        self.crowd.update(FRAME)
        for chaser in self.crowd:
            chaser.box.center = chaser.position
        return any(chaser.box.colliderect(self.player.box) for chaser in self.crowd)

    def draw(self, screen):
        screen.fill("#161a28")
        for x, y in self.grid.find("#"):
            pygame.draw.rect(screen, "#5b6485", (x * TILE + 1, y * TILE + 1, TILE - 2, TILE - 2), border_radius=3)
        for x, y in self.grid.find("="):
            pygame.draw.rect(screen, "#b98a52", (x * TILE, y * TILE, TILE, 7))
        for x, y in self.grid.find("H"):
            for rung in 0, 16:
                pygame.draw.rect(screen, "#b98a52", (x * TILE + 6, y * TILE + rung, TILE - 12, 18), 2)
        for chaser in self.crowd:
            action = self.crowd.action(chaser)
            if action and action.flight:
                for part in range(13):
                    pygame.draw.circle(screen, chaser.color, action.flight.at(action.flight.seconds * part / 12), 2)
            draw_figure(screen, chaser.color, chaser.box)
        draw_figure(screen, "gold", self.player.box)


def draw_figure(screen, color, box):
    pygame.draw.rect(screen, color, box, border_radius=8)
    for side in -5, 5:
        pygame.draw.circle(screen, "#161a28", (box.centerx + side, box.top + 11), 3)


def main():
    pygame.init()
    game, clock = Game(), pygame.time.Clock()
    screen = pygame.display.set_mode((game.grid.width * TILE, game.grid.height * TILE))
    pygame.display.set_caption("Platformer")
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get():
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                game.click(event.pos)
        keys = pygame.key.get_pressed()
        if game.update(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]):
            game = Game()
        game.draw(screen)
        pygame.display.flip()
        clock.tick(60)
    pygame.quit()


if __name__ == "__main__":
    main()
