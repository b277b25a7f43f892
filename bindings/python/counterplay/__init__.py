"""Write a turn-based game's rules once; get an opponent with levels, an exact solver and more.

The modules `rules`, `life`, `cluster`, `puct` and `adapters` are imported by name.
"""

from . import views
from ._native import VERSION as __version__
from ._native import Error, IllegalMove, games
from ._rules import InterpretedWarning
from ._status import Status
from .arena import match, tournament
from .command import main
from .game import Game
from .matches import Match, Player
from .perspective import Perspective
from .planner import plan, validate_plan
from .playtesting import Finding, Playtest, playtest
from .puzzle import Puzzle, solve_puzzle
from .results import (
    Answer,
    Check,
    Equilibrium,
    Explanation,
    Milestone,
    Outcome,
    Picture,
    Plan,
    Proof,
    Report,
    Standing,
    Standings,
    Validity,
)
from .teaching import Worksheet, Worksheets, explain_tree, worksheets

__all__ = [
    "Answer",
    "Check",
    "Equilibrium",
    "Error",
    "Explanation",
    "Finding",
    "Game",
    "IllegalMove",
    "InterpretedWarning",
    "Match",
    "Milestone",
    "Outcome",
    "Perspective",
    "Picture",
    "Plan",
    "Player",
    "Playtest",
    "Proof",
    "Puzzle",
    "Report",
    "Standing",
    "Standings",
    "Status",
    "Validity",
    "Worksheet",
    "Worksheets",
    "__version__",
    "explain_tree",
    "games",
    "main",
    "match",
    "plan",
    "playtest",
    "solve_puzzle",
    "tournament",
    "validate_plan",
    "views",
    "worksheets",
]
