"""Homework 2, as a good student would answer it."""

# %% set2_1b_answer
Q1 = q_matrix(X1, y1) + np.eye(len(y1)) / C1
dual1 = minimize_dual(Q1, y1, ftol=1e-12).x
w1 = (dual1 * y1) @ X1
# A support vector has y (w . x + b) = 1 - xi, and its slack xi is alpha / C.
support1 = dual1 > 1e-6 * dual1.max()
b1 = np.mean((y1 * (1 - dual1 / C1) - X1 @ w1)[support1])

# %% set2_1c_answer
alpha1 = dual1
xi1 = np.maximum(0, 1 - y1 * (X1 @ w1 + b1))
P1 = w1 @ w1 / 2 + C1 * (xi1 @ xi1) / 2
D1 = alpha1.sum() - alpha1 @ Q1 @ alpha1 / 2
print(f"P = {P1:.6f}, D = {D1:.6f}")


# %% set2_2a_answer
def claim_witness(alpha):
    r = y2 - X2 @ ((alpha * y2) @ X2)
    floors = np.where(np.where(y2 > 0, alpha < C2, alpha > 0), r, -np.inf)
    ceilings = np.where(np.where(y2 > 0, alpha > 0, alpha < C2), r, np.inf)
    i, j = floors.argmax(), ceilings.argmin()
    if r[i] - r[j] > 1e-6:
        return [i, j, r[i] - r[j]]
    return (r[i] + r[j]) / 2


witness2a = claim_witness(alpha2a)

# %% set2_2b_answer
witness2b = claim_witness(alpha2b)

# %% set2_2c_answer
witness2c = claim_witness(alpha2c)


# %% set2_2d_answer
def table_witness(K):
    eigenvalues, V = np.linalg.eigh(K)
    if eigenvalues[0] < 0:
        return V[:, 0]
    return V * np.sqrt(eigenvalues)


witness2d = table_witness(K2d)

# %% set2_2e_answer
witness2e = table_witness(K2e)


# %% set2_3a_answer
def held_out(X, choose):
    values = np.empty(len(y3))
    for k in range(5):
        training = fold3 != k
        kept = X[:, choose(X[training], y3[training])]
        Z = (kept - kept[training].mean(axis=0)) / kept[training].std(axis=0)
        model = fit(Z[training], y3[training], C=1, kernel="rbf", gamma=1 / Z.shape[1])
        values[~training] = model.decision_function(Z[~training])
    return values


def every_column(X, y):
    return np.arange(X.shape[1])


values3a = held_out(X3, every_column)


# %% set2_3b_answer
def best_columns(X, y):
    difference = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)
    contrast = np.abs(difference) / X.std(axis=0)
    return np.argsort(contrast)[-20:]


values3b = held_out(junk3[:, best_columns(junk3, y3)], every_column)

# %% set2_3c_answer
values3c = held_out(junk3, best_columns)
