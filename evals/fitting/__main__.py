import sys

from .bayes import main

if __name__ == "__main__":
    main(sys.argv[1:])
