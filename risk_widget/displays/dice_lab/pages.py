"""What the lab's pages of exact answers show. js/dice_lab/ draws it."""

import math
from dataclasses import asdict, replace

import numpy as np

from ...drawing.report import describe, percent
from ...odds import Battle, Dice, Roll, roll
from ...odds.backward import win_grid
from ...odds.chains import Stepper
from ...odds.contest import Contest, matchup
from ...odds.dice import face_weights, is_loaded, versus
from ...odds.rolls import losses_in_words, pairs_won_grid, sorted_throws, throws
from ...odds.tally import edits_display
from ...table.messages import Json
from ...table.risk.prompts import battle_display

_MOST_CELLS = 50_000
_MOST_ACROSS = 1300
_SMALLEST_MAP = 20
_MOST_FLOWS = 150
_UNSEEN = 1e-4


def tally_display(dice: Dice, rolls: int) -> Json:
    title = versus(dice.attack, dice.defense)
    return {"tally": repr(dice), "title": title, "edits": edits_display(dice), "rolls": rolls}


def grid_display(one: Roll, is_sorted: bool) -> Json:
    sides = (one.dice.attack_die, one.attack), (one.dice.defense_die, one.defense)

    def fits(sizes: list[int]) -> bool:
        return math.prod(sizes) <= _MOST_CELLS and max(sizes) <= _MOST_ACROSS

    must_sort = not fits([len(die.faces) ** dice for die, dice in sides])
    report = describe(one)
    display: Json = {
        "title": report.title,
        "total": f"{one.total:,}",
        "must_sort": must_sort,
        "is_loaded": any(is_loaded(die) for die, _ in sides),
        "results": [
            {**bar, "label": losses_in_words(n), "ways": f"{ways:,}", "beaten": n[1]}
            for bar, (n, ways) in zip(
                report.chart.as_data()["bars"], one.counts.items(), strict=True
            )
        ],
        "cells": None,
    }
    if fits([math.comb(len(face_weights(die)) + dice - 1, dice) for die, dice in sides]):
        listing = sorted_throws if is_sorted or must_sort else throws
        attack, defense = (listing(die, dice) for die, dice in sides)
        beaten = pairs_won_grid(one.dice, attack, defense).sum(axis=0).T
        display["cells"] = {
            "attack": [(faces, float(ways)) for faces, ways in attack],
            "defense": [(faces, float(ways)) for faces, ways in defense],
            "rows": ["".join(map(str, row)) for row in beaten.tolist()],
        }
    return display


def heat_map_display(battle: Battle, contest: Contest) -> Json:
    """`contest` may hold back more attackers than `battle` has, for the map's larger battles."""
    size = max(_SMALLEST_MAP, math.ceil(max(battle.attackers, battle.defenders) / 20) * 20)
    wins = win_grid(contest, size, size)[1:, 1:].T
    is_idle = contest.is_over((battle.attackers, battle.defenders))
    return {
        **battle_display(battle),
        "note": "The attack stops before a die is rolled. " * is_idle + contest.note(),
        # Rounding makes no battle look hopeless or certain.
        "per_mille": np.where(wins, (1000 * wins).round().clip(0.1, 999.9), 0).tolist(),
    }


def chain_display(chain: Stepper, step: int) -> Json:
    now, is_over = chain.after(step), chain.contest.is_over
    report = describe(now)
    flows = [
        (chance * part, *state, *there)
        for state, chance in (chain.after(step - 1).items() if step else ())
        for there, part in chain.next_states(state).items()
        if there != state and chance * part > _UNSEEN
    ]
    return {
        "title": report.title,
        "start": chain.start,
        "step": step,
        "last_step": chain.most_rolls,
        "states": [(p, *state, is_over(state)) for state, p in now.items() if p > _UNSEEN],
        "flows": sorted(flows, reverse=True)[:_MOST_FLOWS],
        "shares": [now.won, now.undecided, now.lost],
        "facts": report.facts,
        "note": report.note,
    }


def dice_display(attackers: int, defenders: int, contest: Contest) -> Json:
    dice = contest.dice
    edited, usual = roll(dice=dice), roll(dice.attack, dice.defense)
    report, chart = describe(edited), describe(usual).chart
    bars = [
        bar._replace(chance=float(edited.get(n, 0)), mark=bar.chance)
        for n, bar in zip(usual, chart.bars, strict=True)
    ]
    standard, battle = (
        Battle(attackers, defenders, replace(contest, dice=each), exact=False)
        for each in (Dice(), dice)
    )
    return {
        "dice": {"attack": asdict(dice.attack_die), "defense": asdict(dice.defense_die)},
        "title": report.title,
        "chart": chart._replace(bars=bars).as_data(),
        "roll": report.facts,
        "note": replace(contest, dice=Dice()).note(),
        "battle": f"The chance to win with {matchup(attackers, defenders)}",
        "facts": [
            ("With these dice", percent(battle.win)),
            ("With the standard dice", percent(standard.win)),
        ],
    }
