special_tokens: ["<|im_start|>", "<|im_end|>", "<|vision_start|>", "<|vision_end|>", "<|image_pad|>", "<|video_pad|>"]
added_tokens: ["<tool_call>", "</tool_call>"]
chat_template: >-
  {%- for turn in messages -%}
  {{- '<|im_start|>' + turn.role + '\n' -}}
  {%- for part in turn.content -%}
  {{- '<|vision_start|><|image_pad|><|vision_end|>' if part.type == 'image' else part.text -}}
  {%- endfor -%}
  {{- '<|im_end|>\n' -}}
  {%- endfor -%}
  {{- '<|im_start|>assistant\n' if add_generation_prompt else '' -}}

shapes:
  qwen3-vl-4b:  # And so GUI-Owl-1.5-4B.
    model_type: qwen3_vl
    processors: [Qwen3VLProcessor, Qwen3VLVideoProcessor]
    tied: true
    text:
      vocab_size: 151936
      hidden_size: 2560
      intermediate_size: 9728
      num_hidden_layers: 36
      num_attention_heads: 32
      num_key_value_heads: 8
      head_dim: 128
      rope_parameters: {rope_type: default, rope_theta: 5000000, mrope_section: [24, 20, 20], mrope_interleaved: true}
    vision:
      depth: 24
      hidden_size: 1024
      intermediate_size: 4096
      num_heads: 16
      out_hidden_size: 2560
      patch_size: 16
      num_position_embeddings: 2304
      deepstack_visual_indexes: [5, 11, 17]

  qwen3-vl-tiny:
    model_type: qwen3_vl
    processors: [Qwen3VLProcessor, Qwen3VLVideoProcessor]
    tied: false
    text:
      hidden_size: 64
      intermediate_size: 64
      num_hidden_layers: 4
      num_attention_heads: 4
      num_key_value_heads: 2
      head_dim: 16
      initializer_range: 0.1
      rope_parameters: {rope_type: default, rope_theta: 100, mrope_section: [4, 2, 2], mrope_interleaved: true}
    vision:
      depth: 3
      hidden_size: 32
      intermediate_size: 32
      num_heads: 2
      out_hidden_size: 64
      patch_size: 16
      num_position_embeddings: 64
      deepstack_visual_indexes: [0, 1]
      initializer_range: 0.1

  qwen2.5-vl-tiny:
    model_type: qwen2_5_vl
    processors: [Qwen2_5_VLProcessor, Qwen2VLVideoProcessor]
    tied: false
    text:
      hidden_size: 64
      intermediate_size: 64
      num_hidden_layers: 3
      num_attention_heads: 4
      num_key_value_heads: 2
      initializer_range: 0.1
      rope_parameters: {rope_type: default, rope_theta: 100, mrope_section: [2, 3, 3]}
    vision:
      depth: 2
      hidden_size: 32
      intermediate_size: 32
      num_heads: 2
      out_hidden_size: 64
      patch_size: 14
      fullatt_block_indexes: [1]
      initializer_range: 0.1
