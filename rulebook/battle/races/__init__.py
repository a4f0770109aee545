"""The aliens' battle rules: a package for each race, whose modules register like any other."""
