"""What all the explorers are built on."""
