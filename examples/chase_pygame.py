"""Two guards chase you through a maze. Steer with the arrow keys. Run it with: python examples/chase_pygame.py"""

import pygame

from gridstar import Crowd, Grid, Pathfinder

TILE = 40
MAZE = """
    ###############
    #S....#......G#
    #.###.#.#####.#
    #.#.........#.#
    #.#.###.###.#.#
    #.............#
    #.###.###.###.#
    #......G......#
    ###############
"""

grid = Grid.from_text(MAZE, tile_size=TILE)
finder = Pathfinder(grid, moves=4)


def new_round():
    crowd = Crowd(grid)
    player = crowd.add(grid.find("S")[0], finder, speed=200)  # pixels a second
    for cell in grid.find("G"):
        crowd.add(cell, finder, speed=110).chase(player)
    return crowd, player


pygame.init()
screen = pygame.display.set_mode((grid.width * TILE, grid.height * TILE))
pygame.display.set_caption("Chase")
clock = pygame.time.Clock()
crowd, player = new_round()

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    keys = pygame.key.get_pressed()
    player.steer(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP])
    if any(event.kind == "caught" for event in crowd.update(clock.tick(60) / 1000)):
        crowd, player = new_round()

    screen.fill("black")
    for x, y in grid.find("#"):
        pygame.draw.rect(screen, "royalblue", (x * TILE, y * TILE, TILE, TILE))
    for agent in crowd:
        pygame.draw.circle(screen, "gold" if agent is player else "tomato", agent.position, TILE * 0.45)
    pygame.display.flip()

pygame.quit()
