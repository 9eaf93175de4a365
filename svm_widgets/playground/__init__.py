"""A board of points to drag about, which trains an SVM in the browser."""
