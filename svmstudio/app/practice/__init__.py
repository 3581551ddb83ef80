"""Learn ▸ Practice: problems to solve by hand, with marking and worked solutions."""
