"""What a class receives. `contents` lists it."""
