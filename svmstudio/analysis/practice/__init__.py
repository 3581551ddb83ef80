"""Problems to solve by hand: dealing them, marking the answers, and the worked solution."""
