import pytest

from helpers.widgets import linear_slider, log_slider


@pytest.mark.parametrize(
    ("slider", "readout"),
    [
        (linear_slider(2, low=0, high=9, step=1), "2"),
        (linear_slider(2, low=0, high=9, step=0.5), "2.00"),
        (log_slider(1024, low=0, high=10, step=1, base=2), "1024"),
        (log_slider(2, low=0, high=10, step=1, base=2), "2"),
        (log_slider(0.5, low=-1, high=10, step=1, base=2), "0.5"),
    ],
)
def test_a_slider_whose_stops_are_all_whole_reads_out_a_whole_number(slider, readout):
    assert format(slider.value, slider.readout_format) == readout
