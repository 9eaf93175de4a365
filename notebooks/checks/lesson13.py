"""Exercises of 13_real_data."""

import numpy as np

from checks.judge import Exercise

count_fits = Exercise(
    270,
    {
        "each trial trains one SVM for each pair of classes.": 45,
        "there is one SVM for each pair of classes, not for each class.": 180,
        "A against B is the same pair as B against A.": 540,
        "each setting is tried on five folds.": 54,
    },
)

TRUTH, PREDICTED = np.array(list("aaaabbbbbbb")), np.array(list("aaabaaabbbb"))
recall = Exercise(
    lambda truth, predicted, label: np.mean(predicted[truth == label] == label),
    {
        "that is the share of the predicted members that are real, "
        "known as the precision.": (
            lambda truth, predicted, label: np.mean(truth[predicted == label] == label)
        ),
        "give a share between 0 and 1.": (
            lambda t, p, label: 100 * np.mean(p[t == label] == label)
        ),
        "that is the accuracy over all classes.": lambda t, p, label: np.mean(t == p),
        "divide by the number of true members, not by the number of all points.": (
            lambda t, p, label: np.mean((t == label) & (p == label))
        ),
    },
    [(TRUTH, PREDICTED, label) for label in "ab"],
)

prepare = Exercise(
    lambda train, test: (test - train.mean(axis=0)) / train.std(axis=0),
    {
        "this uses the test points' own means and deviations.": (
            lambda train, test: (test - test.mean(axis=0)) / test.std(axis=0)
        ),
        "the deviations must come from the training points too.": (
            lambda train, test: (test - train.mean(axis=0)) / test.std(axis=0)
        ),
        "the idea is right, but the model's data were divided by std(axis=0), "
        "with no ddof.": (
            lambda train, test: (test - train.mean(axis=0)) / train.std(axis=0, ddof=1)
        ),
        "pooling the two parts lets the test points leak in.": (
            lambda train, test: (
                (test - np.r_[train, test].mean(0)) / np.r_[train, test].std(0)
            )
        ),
        "each feature has its own mean and deviation: use axis=0.": (
            lambda train, test: (test - train.mean()) / train.std()
        ),
    },
    [(np.array([[1.0, 10], [2, 40], [6, 25]]), np.array([[5.0, 30], [8, 70]]))],
)
