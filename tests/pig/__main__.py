"""The program with Pig registered: python -m tests.pig"""

from companion.cli import main
from companion.games import CATALOG
from tests.pig.game import PIG

CATALOG.register(PIG)
main(prog_name="companion")
