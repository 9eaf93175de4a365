"""What makes things move: sliders and the playground. Lessons use `helpers`."""
