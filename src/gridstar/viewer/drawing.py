"""Draws a session: the map, and the panels round it."""

import pygame

from gridstar._pygame_canvas import SurfaceCanvas
from gridstar.model.numbers import Point
from gridstar.render import colors
from gridstar.render.drawn_route import DrawnRoute
from gridstar.render.painter import Painter
from gridstar.viewer import panels
from gridstar.viewer.controls import controls
from gridstar.viewer.state import Session


def draw_screen(screen: pygame.Surface, area: pygame.Rect, session: Session, pointer: Point, *, hovering: bool) -> None:
    """`area` is the map's part of the screen. When `hovering`, the cell under the pointer gets a tooltip."""

    def part(rect: pygame.Rect) -> pygame.Surface:
        return screen.subsurface(rect.clip(screen.get_rect()))

    _draw_map(part(area), session, pointer if hovering and area.collidepoint(pointer) else None)
    status = pygame.Rect(0, area.bottom, area.width, panels.STATUS_HEIGHT)
    panels.draw_status(part(status), session.status(), session.message or session.warning())
    panel = pygame.Rect(area.right, 0, panels.PANEL_WIDTH, screen.get_height())
    panels.draw_panel(part(panel), controls(session), (pointer[0] - area.right, pointer[1]))


def _draw_map(surface: pygame.Surface, session: Session, pointer: Point | None) -> None:
    surface.fill(colors.BACKDROP)
    view, scene = session.camera.view, session.scene()
    painter = Painter(SurfaceCanvas(surface), view)
    painter.paint(scene, session.board.terrain)
    if session.is_dearer:
        painter.route(DrawnRoute.of(session.cheapest, scene.grid), colors.START, 0.07)
    if session.any_angle:
        painter.route(DrawnRoute(positions=session.any_angle), colors.ANY_ANGLE, 0.08)
    if session.is_dearer or session.any_angle:
        painter.ends(scene)
    if pointer is not None and (cell := view.cell_at(pointer)) in scene.grid:
        painter.frame(cell, colors.INK, 0.04)
        panels.draw_tooltip(surface, session.describe(cell), pointer)
