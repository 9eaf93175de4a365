"""Homework 4, as a good student would answer it."""

# %% set4_1b_answer
w1 = (alpha1 * y1) @ X1
slack1 = np.maximum(0, 1 - y1 * (X1 @ w1 + b1))
P1 = w1 @ w1 / 2 + C1 * slack1.sum()
D1 = alpha1.sum() - w1 @ w1 / 2
gap1 = (P1 - D1) / P1

# %% set4_1c_answer
better = fit(X1, y1, C=C1)
better_w = better.w
better_b = better.b


# %% set4_2a_answer
def standardised(rows, by):
    return (rows - by.mean(axis=0)) / by.std(axis=0)


Z_test = standardised(X_test, by=X)


# %% set4_2b_answer
def cross_validated(options):
    C, gamma = options
    fold = np.arange(len(y)) % 4
    right = 0
    for k in range(4):
        seen = fold != k
        Z = standardised(X, by=X[seen])
        model = fit(Z[seen], y[seen], C=C, kernel="rbf", gamma=gamma)
        right += np.sum(model.predict(Z[~seen]) == y[~seen])
    return right / len(y)


grid = [(C, gamma) for C in [1, 10, 100] for gamma in [0.01, 0.1, 1]]
C, gamma = max(grid, key=cross_validated)
Z = standardised(X, by=X)
model = fit(Z, y, C=C, kernel="rbf", gamma=gamma)
alpha = model.alpha
b = model.b

# %% set4_2c_answer
f = model.decision_function(Z)
w_squared = (alpha * y) @ (f - b)
P = w_squared / 2 + C * np.maximum(0, 1 - y * f).sum()
D = alpha.sum() - w_squared / 2
gap = (P - D) / P

# %% set4_3a_answer
values = model.decision_function(Z_test)

# %% set4_3b_answer
called = np.where(values > 0, 1, -1)
counts = [[np.sum(called[y_test == i] == j) for j in (-1, 1)] for i in (-1, 1)]
