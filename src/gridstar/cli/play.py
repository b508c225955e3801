"""`gridstar play`."""

import click

from gridstar.cli.needs_pygame import on_screen, require_pygame


@click.command()
@click.option("--auto", is_flag=True, help="Let the miner play by itself, and quit when the game is over.")
def play(auto: bool) -> None:
    """Play the gold-digger game.

    Collect all the gold. Arrow keys or WASD steer, and a click walks there. Tab shows the enemies' paths, P pauses,
    R restarts and Esc quits.
    """
    require_pygame()
    from gridstar.digger.window import run

    with on_screen():
        game = run(auto=auto)
    outcome = game.state.name.capitalize() if game.over else "Stopped"
    click.echo(f"{outcome} on level {game.number + 1} of {len(game.levels)}, with {game.score} points.")
