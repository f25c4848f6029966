from aleator._cli import main

main(prog_name="aleator")
