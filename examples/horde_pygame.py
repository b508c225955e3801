"""Run from a thousand enemies with the arrow keys, and knock them back with the space bar.

Run it with: python examples/horde_pygame.py
"""

import random

import pygame

from gridstar import Grid, Pathfinder, Swarm

TILE = 20
LEVEL = """
    ################################################
    #..............#..................#............#
    #..............#..................#............#
    #..............#....##......##.................#
    #...................##......##.................#
    #.................................#............#
    #..............#..................#....~~~~....#
    #..............#..................#...~~~~~~...#
    #..............#.......~~~~.......#....~~~~....#
    #..............#......~~~~~~......#............#
    #####.######..##......~~~~~~......#............#
    #..............#.......~~~~.......#####...######
    #..............#...............................#
    #....~~~.......................................#
    #...~~~~~...............@......................#
    #....~~~.......................................#
    #..............#..................#............#
    #..............#....##......##....#....#..#....#
    #..............#....##......##....#............#
    #######...######..................#....#..#....#
    #..............#..................#............#
    #..............######.#####...#######..#########
    #..............#...............................#
    #..............................................#
    #..............................................#
    #..............#...............................#
    ################################################
"""
FLOOR, GROUND = "#20242c", {"#": "#59627a", "~": "#4a3b2a"}

# How many there are of each kind, its radius in pixels, its speed in pixels a second, and its colour.
ENEMIES = (700, 3, 62, "#e0605a"), (285, 4.5, 48, "#e8a040"), (15, 13, 36, "#a878e0")
BLOW_REACH, BLOW_SPEED, BLOW_SECONDS = 90, 900, 0.25


class Game:
    def __init__(self):
        self.grid = grid = Grid.from_text(LEVEL, {"~": 6, "@": 1}, tile_size=TILE)
        self.swarm = Swarm(grid)
        small, big = Pathfinder(grid), Pathfinder(grid, size=2)  # the big ones do not fit through the narrow doors
        self.player = self.swarm.add(grid.center(*grid.find("@")), small, speed=130, radius=7)
        self.player.color = "#70e0f0"
        self.since_blow = BLOW_SECONDS
        dice, lairs = random.Random(1), [cell for cell in grid.find(".") if abs(cell[0] - 24) > 10]
        for count, radius, speed, color in ENEMIES:
            for cell in dice.choices(lairs, k=count):
                position = [middle + dice.uniform(-0.5, 0.5) * TILE for middle in grid.center(cell)]
                finder = big if radius > TILE / 2 else small
                enemy = self.swarm.add(position, finder, speed * dice.uniform(0.85, 1.15), radius=radius)
                enemy.color = color
                enemy.chase(self.player)

    def strike(self):
        """Knocks back each enemy that is in reach, and not behind a wall."""
        self.since_blow, here = 0, pygame.Vector2(self.player.position)
        for enemy in self.swarm.near(here, BLOW_REACH):
            away = enemy.position - here
            if away and self.player.finder.cast(here, enemy.position) is None:
                enemy.push(away.normalize() * BLOW_SPEED * min(4 / enemy.radius, 1))

    def update(self, dt):
        self.since_blow += dt
        self.swarm.update(dt)

    def draw(self, screen):
        screen.fill(FLOOR)
        for tile, color in GROUND.items():
            for x, y in self.grid.find(tile):
                screen.fill(color, (x * TILE, y * TILE, TILE, TILE))
        for mover, position in zip(self.swarm, self.swarm.positions(), strict=True):
            pygame.draw.circle(screen, mover.color, position, mover.radius)
        if self.since_blow < BLOW_SECONDS:
            reach = BLOW_REACH * (0.3 + 0.7 * self.since_blow / BLOW_SECONDS)
            pygame.draw.circle(screen, self.player.color, self.player.position, reach, width=2)


def main():
    game = Game()
    pygame.init()
    screen = pygame.display.set_mode((game.grid.width * TILE, game.grid.height * TILE))
    pygame.display.set_caption("Arrow keys to run, space to strike")
    clock = pygame.time.Clock()
    while not pygame.event.peek(pygame.QUIT):
        if any(event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE for event in pygame.event.get()):
            game.strike()
        keys = pygame.key.get_pressed()
        game.player.steer(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP])
        game.update(min(clock.tick(60) / 1000, 0.05))  # a slow machine slows the game, rather than falling behind
        game.draw(screen)
        pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    main()
