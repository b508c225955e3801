"""Two guards chase you round a yard. Steer with the arrow keys. Run it with: python examples/chase_arcade.py"""

import arcade

from gridstar import Crowd, Grid, Pathfinder

TILE = 40
YARD = """
    ###############
    #S...........G#
    #.#####.#####.#
    #.#...#.....#.#
    #...#.#.###...#
    #.###.....#.#.#
    #.....###.#.#.#
    #.###..G......#
    ###############
"""
DIRECTIONS = {arcade.key.LEFT: (-1, 0), arcade.key.RIGHT: (1, 0), arcade.key.UP: (0, 1), arcade.key.DOWN: (0, -1)}


class Chase(arcade.Window):
    def __init__(self):
        self.grid = Grid.from_text(YARD, tile_size=TILE, y_up=True)  # Arcade counts y from the bottom
        self.finder = Pathfinder(self.grid, moves=4)
        super().__init__(self.grid.width * TILE, self.grid.height * TILE, "Chase")
        self.new_round()

    def new_round(self):
        self.crowd = Crowd(self.grid)
        self.player = self.crowd.add(self.grid.find("S")[0], self.finder, speed=200)  # pixels a second
        for cell in self.grid.find("G"):
            self.crowd.add(cell, self.finder, speed=110).chase(self.player)

    def on_key_press(self, symbol, modifiers):
        if symbol in DIRECTIONS:
            self.player.steer(*DIRECTIONS[symbol])

    def on_update(self, delta_time):
        if any(event.kind == "caught" for event in self.crowd.update(delta_time)):
            self.new_round()

    def on_draw(self):
        self.clear()
        arcade.draw_points([self.grid.center(cell) for cell in self.grid.find("#")], arcade.color.ROYAL_BLUE, TILE)
        for agent in self.crowd:
            color = arcade.color.GOLD if agent is self.player else arcade.color.TOMATO
            arcade.draw_circle_filled(*agent.position, TILE * 0.45, color)


Chase().run()
