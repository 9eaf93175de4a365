"""The kernels of lesson 12, ready made."""

from svm_solver import Kernel

__all__ = ["Kernel"]
