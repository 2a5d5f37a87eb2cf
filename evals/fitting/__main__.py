import sys

if __name__ == "__main__":
    if sys.argv[1:2] == ["reference"]:
        from .reference.command import main

        main(sys.argv[2:])
    elif sys.argv[1:2] == ["large-games"]:
        from .large_games import main

        main(sys.argv[2:])
    else:
        from .bayes import main

        main(sys.argv[1:])
