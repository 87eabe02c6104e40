# A fixture: an operator that copies x to y, and misbehaves on request.
version: 1
operators:
  Probe:
    socs:
      ascend910b: {dtypes: [float32, uint8], formats: [ND]}
      ascend910_93: {dtypes: [float32], formats: [ND]}
    inputs:
      x: {}
      table: {dtype: int32, optional: true, value_depend: optional}
    outputs:
      y: {}
    attrs:
      mode: {type: string, default: copy}
      gain: {type: float, default: 1.5}
      steps: {type: list_int, optional: true}
    aclnn:
      aclnnProbe:
        formats: [ND, NCHW]
        params:
          self: const aclTensor*
          mode: const char*
          out: aclTensor*
      aclnnEcho:
        formats: [ND]
        params:
          self: const aclTensor*
          ints: const aclIntArray*
          floats: const aclFloatArray*
          scalar: const aclScalar*
          flag: bool
          small: int8_t
          real: double
