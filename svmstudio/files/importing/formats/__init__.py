"""One module for each data format. Each knows its format by content and reads it into a `Table`."""
