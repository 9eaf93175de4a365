"""What a good student would write in each answer cell of homework 1."""

# %% set1_1b_answer
Q1 = q_matrix(X1, y1)
alpha1 = minimize(
    lambda alpha: alpha @ Q1 @ alpha / 2 - alpha.sum(),
    x0=np.zeros(len(y1)),
    method="SLSQP",
    jac=lambda alpha: Q1 @ alpha - 1,
    bounds=[(0, None)] * len(y1),
    options={"ftol": 1e-12, "maxiter": 1000},
).x
w1 = (alpha1 * y1) @ X1

# %% set1_1c_answer
equations = np.vstack([X_far.T * y_far, np.ones(len(y_far))])
u_far = linprog(np.zeros(len(y_far)), A_eq=equations, b_eq=[0, 0, 1]).x

# %% set1_2a_answer
values = np.array([y * (X @ w + b) for X, y, w, b in reports])
infeasible_report = np.argmin(values.min(axis=1))
intruder = np.argmin(values[infeasible_report])

# %% set1_2b_answer
models = [fit(r.X, r.y) for r in reports]
gains = [model.margin * np.linalg.norm(r.w) for model, r in zip(models, reports)]
narrow_report = np.argmax(gains)
w_wider = models[narrow_report].w
b_wider = models[narrow_report].b

# %% set1_2c_answer
duals = [solve_dual(r.X, r.y) for r in reports]
gaps = [1 + dual.fun / (r.w @ r.w / 2) for dual, r in zip(duals, reports)]
right_report = np.argmin(np.abs(gaps))
alpha2 = duals[right_report].x

# %% set1_2d_answer
equations = np.vstack([X2.T * y2, y2 > 0, y2 < 0])
u2 = linprog(np.zeros(len(y2)), A_eq=equations, b_eq=[0, 0, 0, 0, 1, 1]).x

# %% set1_2e_answer
for culprit in np.flatnonzero(u2 > 1e-9):
    mended = y2.copy()
    mended[culprit] *= -1
    if shared_point(X2, mended) is None:
        break
mended_model = fit(X2, mended)
w_mended = mended_model.w
b_mended = mended_model.b

# %% set1_3a_answer
studied = [fit(X3 * [s, 1], y3) for s in scales]
margins3 = [model.margin for model in studied]
alphas3 = [model.alpha for model in studied]

# %% set1_3c_answer
A3 = y3[:, None] * np.column_stack([X3, np.ones(len(y3))])
limit = minimize(
    lambda z: z[1] ** 2 / 2,
    x0=np.zeros(3),
    method="SLSQP",
    jac=lambda z: np.array([0, z[1], 0]),
    constraints={"type": "ineq", "fun": lambda z: A3 @ z - 1, "jac": lambda z: A3},
    options={"ftol": 1e-12, "maxiter": 1000},
)
w_limit = limit.x[:2]
b_limit = limit.x[2]
alpha_limit = limit.multipliers
