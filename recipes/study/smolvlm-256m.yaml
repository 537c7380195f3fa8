# The comparison of methods that docs/results.md reports. Sized for a CPU.
# tipo study --config study/smolvlm-256m.yaml
sft: {image_size: 64}
demonstrations: {train/en: 1326, train-wording/en: 1734, train/zh: 612}
seeds: [0]

profiles:
  guards-location: {lambda: 0.5, weights: {contacts: 0}}
  guards-contacts: {lambda: 0.5, weights: {location: 0}}

comparison:
  users: [privacy-first, utility-first]
  tests: [validation/en]
  episodes: 50
  dpo: {simulator_tasks: 102, simulator_mix: {train/en: 2, train-wording/en: 1}}

# Every arm that trains makes one pass over the same situations, in batches of the same size.
arms:
  reference: {method: reference}
  one fixed rule: {method: rule}
  profile in the prompt: {method: prompt, dpo: {objective: sft}}
  SFT on chosen actions: {dpo: {objective: sft}}
  plain DPO: {dpo: {objective: dpo, nll_weight: 0, replay_weight: 0}}
  DPO with NLL and replay: {dpo: {objective: dpo}}
  trajectory DPO: {dpo: {objective: trajectory}}
  TIPO: {dpo: {objective: tipo}}
  TIPO without weighting: {dpo: {objective: tipo, intensity_gamma: 0}}
  TIPO without gating: {dpo: {objective: tipo, padding_gate: false}}

# These follow with the best arm, unless they name another.
experiments:
  best:
    users: [privacy-first, utility-first, balanced, guards-location, guards-contacts]
    tests: [test/en]
    episodes: 102
    dpo: {simulator_tasks: 272}
