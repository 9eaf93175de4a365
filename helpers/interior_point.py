"""The interior-point method (lesson 15): a good start for a linear problem.

Column i of Z is y_i (x_i, 1), and `line` is (w, b). A point's share is alpha / C. Its two rooms,
share and 1 - share, have prices: its surplus and its slack. In the end, one of each pair is 0.
"""

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from helpers.inputs import Array

MAX_STEPS = 100  # 10 to 40 are usual
GAP = 1e-11  # by this relative gap it is plain which rooms are closing
SHORT_OF_WALL = 0.995  # the part of the way to the nearest zero that one step may go
PLENTY = 1000  # with this many points for each unknown, a sample places the line well
BALANCED = 1e-3  # a larger sum of signed shares means that the near points had no solution
SAMPLE = 10  # one point in this many is sampled
NEAR = 4.5  # its error goes as sqrt(unknowns / size); this multiple of it is the part to re-examine


def follow_path(Z: Array, C: float, pull: Array | float = 0) -> tuple[Array, Array]:
    """The line and the shares, by Mehrotra's method. `pull` sums columns held at alpha = C."""
    ridge = np.append(np.full(len(Z) - 1, 1 / C), 0)
    line, room, price = np.zeros(len(Z)), np.full((2, Z.shape[1]), 0.5), np.ones((2, Z.shape[1]))
    closing = np.zeros(room.shape, dtype=bool)
    for _ in range(MAX_STEPS):
        products, stiffness = room * price, price / room
        weight = 1 / (stiffness[0] + stiffness[1])
        weighted = Z * np.sqrt(weight)
        factor, failed = dpotrf(weighted @ weighted.T + np.diag(ridge))
        if failed or not products.sum() > GAP * (ridge @ line**2 / 2 + price[1].sum()):
            break
        shortfall, target = 1 - line @ Z, np.zeros_like(room)  # target: products, over their rooms
        for predicting in (True, False):
            push = weight * (shortfall + target[0] - target[1])
            d_line = dpotrs(factor, Z @ (room[0] + push) + pull - ridge * line)[0]
            d_room = (push - weight * (d_line @ Z)) * np.array([[1], [-1]])
            d_price = target - price - stiffness * d_room
            room_rate, price_rate = d_room / room, d_price / price
            step = 1 / max(1, -min(room_rate.min(), price_rate.min()) / SHORT_OF_WALL)
            if predicting:  # see how far a step towards zero products gets, and aim by that
                second_order = d_room * d_price
                progress = 1 - step + step**2 * second_order.sum() / products.sum()
                target = (progress**3 * products.mean() - second_order) / room
        closing = room_rate < price_rate
        line, room, price = line + step * d_line, room + step * d_room, price + step * d_price
    return line, np.where(room[0] < room[1], room[0] * ~closing[0], 1 - room[1] * ~closing[1])


def screened(Z: Array, C: float) -> tuple[Array, Array]:
    """The same as `follow_path`, but points far from a sample's edges are settled beforehand."""
    n = Z.shape[1]
    if n > PLENTY * len(Z):
        sample = np.random.default_rng(0).integers(n, size=n // SAMPLE)
        line = screened(Z.take(sample, axis=1), C * SAMPLE)[0]
        for _ in range(2):  # if the sample's line misleads, the first answer's seldom does
            surplus = line @ Z - 1
            near = abs(surplus) <= np.quantile(abs(surplus), NEAR * np.sqrt(len(Z) / len(sample)))
            share = 1.0 * ((surplus < 0) & ~near)
            line, share[near] = follow_path(Z.compress(near, axis=1), C, pull=Z @ share)
            if np.all(near | ((line @ Z < 1) == share)) and abs(Z[-1] @ share) < BALANCED:
                return line, share
    return follow_path(Z, C)


def interior_point(X: Array, y: Array, C: float) -> Array:
    """A feasible beta near the best. Points nearest the edges absorb any excess in its sum."""
    if X.shape[1] > len(X):  # n coordinates can describe n points
        X = np.transpose(np.linalg.qr(X.T, mode="r"))
    Z = np.vstack([X.T, np.ones(len(y))]) * y
    line, share = screened(Z, C)
    excess, order = share @ y, np.argsort(np.abs(line @ Z - 1))
    sign = -np.sign(excess) * y[order]
    spare = np.where(sign > 0, 1 - share[order], share[order])
    share[order] += sign * np.clip(abs(excess) - (np.cumsum(spare) - spare), 0, spare)
    return C * y * share
