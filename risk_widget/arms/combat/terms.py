"""A battle's set-up in the form that fights and odds work with."""

from collections import Counter
from functools import reduce

from ..units import SeaRules
from .fire import Force, LossOrder, Side, cost_of, force_of, having, loss_order, plus, units_of
from .setup import Setup, Situation, coastal_guns, remote_guns


class Terms:
    def __init__(self, setup: Setup) -> None:
        rules, is_landing = setup.rules, bool(setup.transports)
        self.setup, self.rules = setup, rules
        self.is_at_sea = isinstance(rules, SeaRules)
        self.attacker = force_of(rules, setup.attacker)
        self.defender = force_of(rules, setup.defender)
        self.remote = force_of(rules, remote_guns(setup))
        self.cargoes = [force_of(rules, Counter(cargo)) for cargo in setup.transports]
        self.all_entering = reduce(plus, self.cargoes, self.attacker)  # by land, air and sea
        self.coastal_guns = coastal_guns(setup)
        ours = loss_order(rules, "attacker", setup.attacker_order)
        self.orders: dict[Side, LossOrder] = {
            "attacker": LossOrder(ours, setup.keep_land_unit),
            "defender": LossOrder(loss_order(rules, "defender", setup.defender_order)),
        }
        is_pinned = is_landing and not rules.withdraw_from_landings
        self.allows_withdrawal = setup.withdraw_to != () and not is_pinned
        self.allows_retreat = setup.retreat_to != () and not is_landing
        has_policy = bool(setup.retreat_after_round or setup.retreat_when)
        self.plans_to_retreat = self.allows_retreat and has_policy

    @property
    def targets(self) -> tuple[int, ...]:
        """Unless told otherwise, guns spread over the transports, the dearest cargo first."""
        if self.setup.coastal_targets is not None or not self.cargoes:
            return self.setup.coastal_targets or ()
        costs = [cost_of(self.rules, cargo) for cargo in self.cargoes]
        dearest = sorted(range(len(costs)), key=lambda index: -costs[index])
        return tuple(sorted(dearest[gun % len(costs)] for gun in range(self.coastal_guns)))

    def may_withdraw(self, force: Force) -> int:
        """One cavalry after each round (6), but any number of submarines (G18)."""
        able = sum(having(self.rules, force, "withdraws"))
        return able if self.is_at_sea else min(able, 1)

    def _situation(self, attacker: Force, defender: Force, round: int) -> Situation:
        return Situation(units_of(self.rules, attacker), units_of(self.rules, defender), round)

    def withdraws(self, attacker: Force, defender: Force, round: int) -> bool:
        if callable(policy := self.setup.cavalry_withdraws):
            return bool(policy(self._situation(attacker, defender, round)))
        return policy

    def retreats(self, attacker: Force, defender: Force, round: int) -> bool:
        last_round, policy = self.setup.retreat_after_round, self.setup.retreat_when
        if last_round and round >= last_round:
            return True
        return bool(policy and policy(self._situation(attacker, defender, round)))
