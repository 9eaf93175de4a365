# %% set3_1b_answer
def ball_multipliers(X, ceiling):
    """Maximise the sum of alpha_i |x_i|^2, less |sum of alpha_i x_i|^2."""
    n = len(X)
    centred = X - X.mean(axis=0)  # D is the same, and the numbers are smaller
    K = centred @ centred.T
    h = {"type": "eq", "fun": lambda a: a.sum() - 1, "jac": lambda a: np.ones(n)}
    return minimize(
        lambda alpha: alpha @ K @ alpha - np.diag(K) @ alpha,
        x0=np.full(n, 1 / n),
        method="SLSQP",
        jac=lambda alpha: 2 * K @ alpha - np.diag(K),
        bounds=[(0, ceiling)] * n,
        constraints=h,
        options={"ftol": 1e-12, "maxiter": 1000},
    ).x


alpha1b = ball_multipliers(X1, None)
centre1b = alpha1b @ X1

# %% set3_1c_answer
alpha1c = ball_multipliers(X1c, C1)
centre1c = alpha1c @ X1c
furthest_first = np.sort(np.sum((X1c - centre1c) ** 2, axis=1))[::-1]
s1c = furthest_first[int(1 / C1)]


# %% set3_2b_answer
def settle(lam):
    """The loss is max(0, 1 - m) + max(0, -m), so list every point twice."""
    n = len(y2)
    y = np.tile(y2, 2)
    Z = y[:, None] * np.vstack([X2, X2])
    Q = Z @ Z.T / (n * lam)
    p = np.repeat([1.0, 0.0], n)
    halves = minimize(
        lambda a: a @ Q @ a / 2 - p @ a,
        x0=np.zeros(2 * n),
        method="SLSQP",
        jac=lambda a: Q @ a - p,
        bounds=[(0, 1)] * (2 * n),
        constraints={"type": "eq", "fun": lambda a: a @ y, "jac": lambda a: y},
        options={"ftol": 1e-12, "maxiter": 1000},
    ).x
    pulls = halves[:n] + halves[n:]
    w = (pulls * y2) @ X2 / (n * lam)

    def J(w, b):
        m = y2 * (X2 @ w + b)
        return np.mean(np.maximum(0, 1 - m) + np.maximum(0, -m)) + lam * w @ w / 2

    corners = np.append(y2 - X2 @ w, -X2 @ w)
    b = min(corners, key=lambda b: J(w, b))
    if J(w, b) < 0.999 * J(w2, b2):
        return "beaten", np.append(w, b)
    return "best", pulls


verdict2b, witness2b = settle(lambdas2[0])

# %% set3_2c_answer
verdict2c, witness2c = settle(lambdas2[1])

# %% set3_2d_answer
verdict2d, witness2d = settle(lambdas2[2])


# %% set3_3a_answer
def held_out_auc(kernel, weight):
    model = fit(X3, y3, C=1, kernel=kernel, gamma=0.5, class_weight={1: weight})
    f = model.decision_function(X3_held)
    lead = f[y3_held > 0][:, None] - f[y3_held < 0]
    return np.mean(lead > 0) + np.mean(lead == 0) / 2


aucs3a = [[held_out_auc(k, weight) for weight in (1, 19)] for k in ("linear", "rbf")]

# %% set3_3b_answer
candidates = np.arange(-1, 101)


def total_cost(t, scores, y, miss_cost):
    """At one threshold, or at each of a column of them."""
    flagged = scores > t
    missed = np.sum(~flagged & (y > 0), axis=-1)
    return miss_cost * missed + np.sum(flagged & (y < 0), axis=-1)


def cheapest(scores, y, miss_cost):
    totals = total_cost(candidates[:, None], scores, y, miss_cost)
    return candidates[np.argmin(totals)]


thresholds3b = [cheapest(scores3, y3_held, cost) for cost in (2, 10, 40)]
costs3b = [
    total_cost(t, scores3, y3_held, cost) for t, cost in zip(thresholds3b, (2, 10, 40))
]


# %% set3_3c_answer
def crossed_total(miss_cost):
    first = np.arange(800) < 400
    total = 0
    for seen in (first, ~first):
        t = cheapest(scores3[seen], y3_held[seen], miss_cost)
        total += total_cost(t, scores3[~seen], y3_held[~seen], miss_cost)
    return total


costs3c = [crossed_total(cost) for cost in (2, 10, 40)]
