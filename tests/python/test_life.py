"""The life simulation from Python."""

from counterplay import life


def test_threads_change_no_hash():
    towns = [life.Town(population=200) for _ in range(2)]
    for threads, town in enumerate(towns, 1):
        town.run(ticks=240, threads=threads)
    assert towns[0].hash == towns[1].hash


def test_a_resumed_town_has_its_diaries_its_reasons_and_a_pending_choice(tmp_path):
    town = life.Town(seed=1)
    town.run(ticks=200)
    town.choose("Ada", "fish")
    town.save(tmp_path / "town.life")
    resumed = life.Town.resume(tmp_path / "town.life", keep_journal=True)
    cleo = resumed.portrait("Cleo")
    assert cleo == town.portrait("Cleo") and cleo["diary"][0]["date"] == "day 1, Mon 07:00"
    assert cleo["diary"][0]["reason"].endswith(".") and "scores" in cleo["diary"][0]["detail"]
    resumed.run(ticks=1)
    assert any(entry.text.startswith("fishing") for entry in resumed.take_journal())


def test_a_study_opens_with_its_conclusion():
    study = life.study(runs=2, days=1, controllers=["utility", "rules"])
    assert study.best is None and study.conclusion.startswith("It is too close to tell")
    assert repr(study).startswith("It is too close to tell")
    days = next(it for it in study.findings if (it.measure, it.skill) == ("days", "cooking"))
    assert (days.value, days.completions, days.note) == (None, 0, "not reached")
    assert "Kaplan-Meier" in days.method
