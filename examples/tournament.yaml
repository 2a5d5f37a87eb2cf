# Two models and a bot, each in one seat among the same panel, over the same deals.
#
#   mafiazoo eval examples/tournament.yaml --dry-run            calls, tokens and cost; sends nothing
#   mafiazoo eval examples/tournament.yaml --out runs/first     plays, or goes on after any stop
#
# A flag overrides the key of the same name. docs/tournaments.md lists every key.

ruleset: finnish
options:                 # `mafiazoo rulesets finnish` lists them
  rounds: 1
cast:                    # leave it out for the ruleset's usual cast
  mafia: 2
  sheriff: 1
  angel: 1
  villager: 3

deals: 70                # games for each agent; a multiple of the cast's size gives each role its share
seed: 1
panel: reference         # who fills the other seats: a seat, a name from below, or a list in seat order
track: prose             # models read and write only words; on `acts` they use typed speech

agents:
  bot: heuristic         # a name and its seat

  local:                 # or a name and its settings; docs/models.md lists those of a model
    seat: llm:my-model@http://127.0.0.1:8080/v1
    temperature: 0.7
    context: 8000
    concurrency: 2       # requests to this server at once
    price_in: 0
    price_out: 0

  hosted:
    seat: llm:provider-model@https://llm.example.com/v1
    api_key_env: EXAMPLE_API_KEY      # the variable that holds the key, never the key itself
    persona: You are terse, and slow to trust anyone.
    requests_per_minute: 500
    price_in: 0.40       # for a million tokens, in any one currency
    price_out: 1.60

# These change no result, so they may differ when a run goes on.
max_cost: 5              # for the whole folder; raise it and run again to go on
max_tokens: 20000000
concurrency: 16          # games with a model in play at once
patience: 3600           # seconds to keep trying a server that has gone silent
