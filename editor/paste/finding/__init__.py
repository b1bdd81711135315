"""The second step: finds the matrices in a cleaned text. It is told which symbols there are, and knows no puzzle."""
