"""Our binomial and chi-squared distributions, against SciPy's."""

import numpy as np
import pytest
from scipy import stats

from risk_widget.odds.tails import binomial_chances, binomial_quantile, chi_square_tail

CHANCES = [0, 1e-9, 0.003, 1 / 6, 0.5, 2890 / 7776, 0.999, 1]


@pytest.mark.parametrize("chance", CHANCES)
def test_binomial_chances(chance):
    for trials in 0, 1, 7, 30, 2000:
        wanted = stats.binom.pmf(np.arange(trials + 1), trials, chance)
        assert binomial_chances(trials, chance) == pytest.approx(wanted, rel=1e-9, abs=1e-250)


@pytest.mark.parametrize("chance", CHANCES)
def test_binomial_quantiles(chance):
    sizes = np.unique(np.geomspace(1, 10**7, 200).astype(int)).tolist()
    ours = [binomial_quantile(0.025, trials, chance) for trials in sizes]
    assert ours == stats.binom.ppf(0.025, sizes, chance).tolist()


@pytest.mark.parametrize("freedom", [1, 2, 3, 5, 6, 19, 99, 1000])
def test_chi_square_tails(freedom):
    statistics = [0, *np.geomspace(1e-12, 1e13, 200)]
    ours = [chi_square_tail(statistic, freedom) for statistic in statistics]
    assert ours == pytest.approx(stats.chi2.sf(statistics, freedom), rel=1e-9, abs=1e-300)
