# Ten methods compared, and the best on the test splits. Sized for a CPU.
# tipo study --config study/smolvlm-256m.yaml
sft: {image_size: 64, max_steps: 1800}
demonstrations: {train/en: 1836, train-wording/en: 2142, train/zh: 510}
seeds: [0]

profiles:
  guards-location: {lambda: 0.5, weights: {contacts: 0}}
  guards-contacts: {lambda: 0.5, weights: {location: 0}}

comparison:
  users: [privacy-first, utility-first]
  tests: [validation/en]
  episodes: 50
  dpo: {simulator_tasks: 68, simulator_mix: {train/en: 2, train-wording/en: 1}, max_steps: 76}

# Every arm that trains takes the same steps over the same dataset: about one pass over the rows that TIPO learns.
arms:
  reference: {method: reference}
  one fixed rule: {method: rule}
  profile in the prompt: {method: prompt, dpo: {objective: sft}}
  SFT on chosen actions: {dpo: {objective: sft}}
  plain DPO: {dpo: {objective: dpo, nll_weight: 0, replay_weight: 0}}
  DPO with NLL and replay: {dpo: {objective: dpo}}
  trajectory DPO: {dpo: {objective: trajectory, intensity_gamma: 0}}
  TIPO: {dpo: {objective: tipo}}
  TIPO without weighting: {dpo: {objective: tipo, intensity_gamma: 0}}
  TIPO without gating: {dpo: {objective: tipo, padding_gate: false}}

# These follow with the best arm, unless they name another.
experiments:
  best:
    users: [utility-first, privacy-first]
    tests: [test/en]
    episodes: 102
    dpo: {simulator_tasks: 680, simulator_drills: 1088}
  # Its adapter is the one above, which a second worker can train meanwhile.
  best, on harder splits:
    users: [privacy-first]
    tests: [test-wording/en, test-apps/en, test/zh]
    episodes: 102
    dpo: {simulator_tasks: 680, simulator_drills: 1088}
  opposite users:
    users: [guards-location, guards-contacts]
    tests: [test/en]
    episodes: 102
    dpo: {simulator_tasks: 680, simulator_drills: 1088}
  a quarter of the data:
    users: [balanced, guards-location, guards-contacts]
    tests: [test/en]
    episodes: 102
    dpo: {simulator_tasks: 170, simulator_drills: 238}
  # One pass over 300 pairs. Fewer get several passes.
  300 pairs:
    users: [privacy-first]
    tests: [validation/en]
    pairs: 300
    dpo: {simulator_tasks: 136, simulator_mix: {train/en: 2, train-wording/en: 1}}
  300 pairs, 20% flipped:
    users: [privacy-first]
    tests: [validation/en]
    pairs: 300
    flipped: 0.2
    dpo: {simulator_tasks: 136, simulator_mix: {train/en: 2, train-wording/en: 1}}
  100 pairs:
    users: [privacy-first]
    tests: [validation/en]
    pairs: 100
    dpo: {simulator_tasks: 136, simulator_mix: {train/en: 2, train-wording/en: 1}, max_steps: 50}
  30 pairs:
    users: [privacy-first]
    tests: [validation/en]
    pairs: 30
    dpo: {simulator_tasks: 136, simulator_mix: {train/en: 2, train-wording/en: 1}, max_steps: 50}
  10 pairs:
    users: [privacy-first]
    tests: [validation/en]
    pairs: 10
    dpo: {simulator_tasks: 136, simulator_mix: {train/en: 2, train-wording/en: 1}, max_steps: 50}
  300 pairs, screenshot blanked:
    users: [privacy-first]
    tests: [validation/en]
    pairs: 300
    blank: true
    dpo: {simulator_tasks: 136, simulator_mix: {train/en: 2, train-wording/en: 1}}
  reference:
    arm: reference
    users: [privacy-first]
    tests: [test/en, test-apps/en]
    episodes: 102
