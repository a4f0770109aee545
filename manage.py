#!/usr/bin/env python
from admiralty.cli import main

if __name__ == "__main__":
    main()
