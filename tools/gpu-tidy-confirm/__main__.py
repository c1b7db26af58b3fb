import sys

from confirm.command import main

sys.exit(main(sys.argv[1:]))
