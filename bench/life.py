"""The life simulation's speed, on one thread."""

from harness import print_table, processor_time, run_json


def crowd(controller: str, population: int, days: int) -> list[str]:
    began = processor_time()
    options = ["--controller", controller, "--population", str(population), "--days", str(days)]
    [run] = run_json("life", "run", *options)
    seconds = processor_time() - began
    rates = [
        f"{run['ticks'] * population / seconds / 1e6:.1f}M",
        f"{run['decisions'] / seconds:,.0f}",
    ]
    return [controller, f"{population:,}", str(days), *rates, f"{run['neglect']:.2%}"]


def main() -> None:
    crowds = [
        ("utility", 1_000, 10),
        ("utility", 10_000, 10),
        ("planner", 1_000, 2),
        ("rules", 1_000, 2),
    ]
    header = [
        "controller",
        "actors",
        "days",
        "actor-ticks a second",
        "decisions a second",
        "worst need critical",
    ]
    print_table(header, [crowd(*each) for each in crowds])
    began = processor_time()
    run_json("life", "study", "--controller", "utility", "--runs", "100", "--days", "30")
    print(f"100 runs of 30 days: {processor_time() - began:.1f} s of processor time")


if __name__ == "__main__":
    main()
