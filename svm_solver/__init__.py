"""A support vector machine solver whose answers are proved."""

from svm_solver.arrays import Array
