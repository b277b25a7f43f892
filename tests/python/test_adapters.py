import counterplay as cp
import pytest
from counterplay.adapters import gymnasium, pettingzoo
from counterplay.adapters.easyai import EasyAIGame
from counterplay.adapters.openspiel import OpenSpielGame
from easyAI import AI_Player, Negamax, TranspositionTable
from easyAI.games import GameOfBones, Nim, TicTacToe
from easyAI.games.Hexapawn import Hexapawn
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from samples import Race

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("game", [*cp.games(), "pig:players=3", Race()])
def test_pettingzoo_accepts_the_environment(game):
    api_test(pettingzoo.GameEnv(game), num_cycles=30)


def test_a_seed_repeats_the_dice():
    seed_test(lambda: pettingzoo.GameEnv("pig:target=20"), num_cycles=50)


@pytest.mark.parametrize(
    "game, opponent", [("connect4", "level:1"), ("2048", "random"), ("pig", "random")]
)
def test_gymnasium_accepts_the_environment(game, opponent):
    check_env(gymnasium.GameEnv(game, opponent, render_mode="ansi"), skip_render_check=True)


def test_the_reward_is_the_agents_own_payoff():
    env = gymnasium.GameEnv(Race(), "solver", seat=1)
    env.reset(seed=0)
    rewards = [env.step(0)[1] for _ in range(5)]
    assert (rewards, env.actions) == ([0, 0, 0, 0, -1], ["1", "2", "3"])


@pytest.mark.parametrize(
    "game, outcome",
    [
        (TicTacToe, "draw"),
        (Hexapawn, "win"),
        (GameOfBones, "win"),
        (lambda players: Nim(players, piles=(1, 2, 3)), "loss"),
    ],
)
def test_easyais_own_games_are_solved_unchanged(game, outcome):
    assert cp.Match(EasyAIGame(game([AI_Player(None), AI_Player(None)]))).solve().outcome == outcome


def test_a_players_table_is_not_copied():
    class Unique(TranspositionTable):
        def __deepcopy__(self, memo):
            raise AssertionError

    game = TicTacToe([AI_Player(Negamax(2, tt=Unique())), AI_Player(None)])
    assert cp.Match(EasyAIGame(game), moves="1 4 2 5").analyze("alphabeta", depth=3).best == "3"


def test_openspiels_games_are_played_unchanged():
    assert cp.Match(OpenSpielGame("tic_tac_toe"), moves=[4, 1]).solve().outcome == "win"
    assert cp.Match(OpenSpielGame("pig(winscore=10)")).check(3)
    assert (
        cp.match(
            OpenSpielGame("hex(board_size=4)"), ["mcts:nodes=300", "random"], 4, seed=1
        ).first.wins
        == 4
    )
    with pytest.raises(cp.Error, match="hidden information"):
        OpenSpielGame("kuhn_poker")
