"""How a machine does on points that it has not seen."""
