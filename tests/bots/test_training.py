import json
import runpy

import pytest
from helpers import ROOT

from gofish_rules.bots._inputs import INPUTS
from gofish_rules.bots._network import WEIGHTS, Network

pytest.importorskip("numba")
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def trainer():
    return runpy.run_path(str(ROOT / "tools" / "tune_expert.py"))


def test_the_trainer_makes_every_shipped_network_and_each_has_a_row_for_each_input(trainer):
    shipped = json.loads(WEIGHTS.read_text())
    assert set(shipped) == set(trainer["RECIPES"])
    assert len(set(INPUTS)) == 35
    assert all(tuple(network["inputs"]) == INPUTS for network in shipped.values())


def test_a_few_steps_of_training_repeat_and_change_only_the_network_that_is_named(
    trainer, tmp_path
):
    def trained(name, *options):
        path = tmp_path / "weights.json"
        trainer["main"]([name, "--steps", "3", "--deals", "20", "--output", str(path), *options])
        return json.loads(path.read_text())

    shipped = json.loads(WEIGHTS.read_text())
    for name in shipped:
        weights = trained(name, "--resume")
        assert [other for other in shipped if weights[other] != shipped[other]] == [name]
        assert len(Network(weights[name]).rows()) == len(INPUTS) + 2
    assert trained("duel-fours") == trained("duel-fours") != trained("duel-fours", "--seed", "1")


def test_the_shipped_network_beats_the_example_bot(trainer, capsys):
    trainer["main"](["duel-fours", "--measure", "1500"])
    lines = [line.split("% against ") for line in capsys.readouterr().out.splitlines()[1:]]
    shares = {rival: float(share) for share, rival in lines}
    assert 46 < shares["itself"] < 54
    assert shares["collector"] > 52
