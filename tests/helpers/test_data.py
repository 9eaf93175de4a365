import numpy as np
import pytest

from helpers import DATASETS, load_csv, two_clouds


def test_points_glide_as_the_spread_changes():
    (X1, y), (X2, _) = two_clouds(spread=1, seed=3), two_clouds(spread=2.5, seed=3)
    centres = 2 * y[:, None]
    assert y.tolist() == [-1] * 30 + [1] * 30
    assert np.allclose(X2 - centres, 2.5 * (X1 - centres))
    assert not np.allclose(X1, two_clouds(spread=1, seed=4)[0])


@pytest.mark.parametrize(
    "options", [{"spread": -1}, {"spread": np.nan}, {"n_per_class": 0}]
)
def test_impossible_clouds_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        two_clouds(**options)


def test_penguins_without_a_measurement_are_left_out():
    X, species = load_csv(
        DATASETS / "penguins.csv",
        "species",
        ["bill_depth_mm", "body_mass_g"],
        ["Adelie", "Gentoo"],
    )
    assert X.shape == (274, 2)
    assert X[0].tolist() == [18.7, 3750]
    assert np.sum(species == "Gentoo") == 123
