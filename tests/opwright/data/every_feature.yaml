version: 1
operators:
  PickBoxes:
    description: Picks boxes.
    file: pick_boxes_v2
    base: ascend310p
    socs:
      ascend910b:
        rows:
          - {image: float16/NHWC, boxes: float32, picked: float16/NHWC}
          - {image: bfloat16/NHWC, boxes: bfloat16, picked: bfloat16/NHWC}
          - {image: float32/NCHW, boxes: float32, picked: float32/NCHW}
        flags: {DynamicFormatFlag: false, DynamicRankSupportFlag: true}
        extend_cfg: {opFile.value: pick_boxes_apt}
        inputs:
          limit: {value_depend: null, contiguous: ignore}
          weights: {dtype: float32, optional: true}
      ascend310p: {dtypes: [float16, float32], formats: [NCHW, NHWC]}
    inputs:
      image: {contiguous: auto, description: The image.}
      boxes: {unknown_shape_format: false}
      limit: {dtype: int32, value_depend: optional, optional: true}
    outputs:
      picked: {init_value: 0, init_types: {float16: uint16}}
      count: {dtype: int64, format: ND, shape_depends_on_compute: true}
    attrs:
      size: list_int
      mode: {type: string, default: 'no'}
      ratio: {type: float, default: 0.25, optional: false}
      pads: {type: list_float, default: [1, 0.5]}
      flags: {type: list_bool, optional: true}
      aligned: {type: bool, default: true}
    aclnn:
      aclnnPickBoxes:
        formats: [NCHW]
        socs:
          ascend950: {served_by: Crop, dtypes: [float32]}
          ascend310p: false
        params:
          self: {type: const aclTensor*, rank: [3, 4], strided: false, notes: [One., Two.]}
          boxes: {type: const aclTensor*, tensor: boxes, optional: true}
          mode: const char*
          out: aclTensor*
        errors:
          ACLNN_ERR_PARAM_NULLPTR: A null pointer.
          161002: [A bad dtype., A bad shape.]
    binary:
      ascend910b:
        format_match_mode: {image: FormatFixed}
        attrs: {mode: fast, ratio: null}
        names: {'float16/NHWC,float32,float16/NHWC': PickBoxes_half}
        omit: ['float32/NCHW,float32,float32/NCHW']
        extra:
          - {name: PickBoxes_slow, row: {image: float16, boxes: float32, picked: float16}, attrs: {mode: slow}}
        simplified_key: 1
      ascend310p: false
